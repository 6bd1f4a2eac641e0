repos:
  - repo: local
    hooks:
      - id: content
        name: make check
        entry: make check
        language: system
        pass_filenames: false
        files: ^(content|schemas)/
