format: jb-book
root: book/index
parts:
  - caption: How tracing works
    numbered: true
    chapters:
      - file: book/tracing/pytrees
  - caption: Shapes
    numbered: true
    chapters:
      - file: book/shapes/slices
      - file: book/shapes/boolean-masks
  - caption: NumPy interop
    numbered: true
    chapters:
      - file: book/numpy/numpy-in-a-trace
      - file: book/numpy/helpers-out-of-the-trace
