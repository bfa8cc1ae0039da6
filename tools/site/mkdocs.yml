# book.py copies this file to build/book, beside the pages, and adds the navigation.
site_name: CUDA Lab
docs_dir: pages
site_dir: ../site
use_directory_urls: false # so that the pages also open from a disk
extra_css: [style.css]

theme:
  name: material
  font: false # a reader's browser asks no other server for anything
  features: [navigation.indexes, navigation.top, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      accent: teal
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: teal
      toggle: {icon: material/weather-sunny, name: Switch to light}

markdown_extensions:
  - tables
  - sane_lists
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The anchors that GitHub makes, so that one link serves in both places.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
