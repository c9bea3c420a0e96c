title: The JAX tracing course
author: The JAX tracing course authors
copyright: "2026"
only_build_toc_files: true

# Where this course is published on GitHub. Left unset, it is read from git's `origin`.
# repository:
#   url: https://github.com/OWNER/NAME

execute:
  execute_notebooks: force
  timeout: 180
  stderr_output: remove

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions:
    - grader.site.extension
  config:
    # Without this, anything under solutions/ reaches the site and its search index.
    include_patterns: ["book/**"]
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    myst_heading_anchors: 3
    html_context:
      default_mode: auto
