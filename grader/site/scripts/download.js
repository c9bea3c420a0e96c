// "Download my answers": one notebook, which `grader check`, Jupyter and Colab all take.

function downloadAnswers(onThisPage) {
  const cell = (source, number) => ({
    cell_type: "code", id: `cell-${number}`, metadata: {}, execution_count: null, outputs: [], source,
  });
  const sources = Object.entries(course.starters).flatMap(([id, starter]) => {
    const text = onThisPage[id] ?? storage.read(storage.key("answer", id))?.text ?? starter;
    return text === starter ? [] : [text, `grader.check("${id}")`];
  });
  if (!sources.length) return false;
  const notebook = {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    cells: [course.setUpCell, ...sources].map(cell),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  element("a", { href, download: "answers.ipynb" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
