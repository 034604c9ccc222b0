site_name: mlfs-weka
site_dir: build/site
theme: readthedocs
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [., tagger]
          options:
            preload_modules: [mlfs_tagger]
            docstring_style: numpy
            docstring_options: { warn_unknown_params: false }
            inherited_members: true
            filters: ["!^_"]
            heading_level: 3
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
nav:
  - index.md
  - Compare methods: [studies.md, rankers.md, measures.md, baselines.md]
  - Ship a tagger: [serving.md, text.md, names.md, budget.md, model-files.md]
  - Find what matters: [panels.md]
  - For every job: [formats.md, options.md, auto.md, method.md]
  - Front ends: [command-line.md, python.md, reference.md, java.md, weka.md]
  - Evidence: [reproduction.md, benchmarks.md]
  - Develop: [contributing.md, extending.md]
