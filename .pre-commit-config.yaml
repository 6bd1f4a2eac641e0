repos:
  - repo: local
    hooks:
      - id: content
        name: make check
        entry: make check
        language: system
        pass_filenames: false
        always_run: true # or a commit that only deletes a picture would pass
