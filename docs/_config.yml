title: The manual
author: The JAX tracing course authors
copyright: "2026"

execute:
  execute_notebooks: "off"  # tests/docs runs its examples.

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions:
    - grader.site.sphinx.manual
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
  config:
    autodoc_typehints: none
    add_module_names: false
    default_role: literal
    napoleon_use_ivar: true
    myst_heading_anchors: 3
    html_context:
      default_mode: auto
