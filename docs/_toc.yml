format: jb-book
root: index
parts:
  - caption: Learning
    chapters:
      - file: learner/first-hour
      - file: learner/browser
      - file: learner/notebooks
      - file: learner/answers
      - file: learner/verdicts
  - caption: Debugging your own JAX
    chapters:
      - file: debugging/first-diagnosis
      - file: debugging/tools
      - file: debugging/patches
      - file: debugging/findings
  - caption: Teaching
    chapters:
      - file: instructor/first-week
      - file: instructor/in-the-browser
      - file: instructor/assignments
      - file: instructor/classes
      - file: instructor/results
      - file: instructor/gradescope
      - file: instructor/hosting
      - file: instructor/sandbox
  - caption: Writing a course
    chapters:
      - file: instructor/own-course
      - file: instructor/writing-exercises
      - file: instructor/writing-lessons
      - file: instructor/publishing
  - caption: Contributing
    chapters:
      - file: contributor/first-change
      - file: architecture
      - file: contributor/testing
      - file: contributor/stored-files
      - file: benchmarks
  - caption: Reference
    chapters:
      - file: commands
      - file: api
