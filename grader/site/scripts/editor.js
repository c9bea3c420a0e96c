// CodeMirror if the build could fetch it, else a text area that offers the same methods.

const EDITOR_KEYS = window.makeCodeMirror ? "Esc then Tab leaves the editor." : "";

function makeEditor(parent, options) {
  parent.classList.add("editor");
  const settings = { onEdit() {}, onRun() {}, ...options };
  return (window.makeCodeMirror ?? makeTextArea)(parent, settings);
}

function makeTextArea(parent, { text, label, onEdit, onRun }) {
  const area = element("textarea", { value: text, spellcheck: false, wrap: "off", ariaLabel: label });
  const fit = () => (area.rows = Math.min(area.value.split("\n").length + 1, 30));
  area.addEventListener("input", () => (fit(), onEdit()));
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onRun();
  });
  fit();
  parent.append(area);
  return {
    get text() {
      return area.value;
    },
    replace: (value) => ((area.value = value), fit()),
    blame() {}, // The verdict quotes the line.
    focus: () => area.focus(),
  };
}
