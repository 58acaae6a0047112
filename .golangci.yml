version: "2"

linters:
  default: standard
  disable:
    - govet # .ci/run has its own step for it
  enable:
    - depguard
    - errorlint
    - misspell
    - revive
    - unconvert
  settings:
    depguard:
      rules:
        # The program stays one static binary, and starts fast.
        product:
          files: ["!$test"]
          deny:
            - pkg: net$
              desc: it links the C library
            - pkg: net/http
              desc: it links the C library
        # Definitions are plain data, which know nothing of the IR.
        definitions:
          files: ["**/internal/td/**/*.go", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/mlir/
        # The IR and its syntax know nothing of any dialect, of patterns, or of the public packages above them.
        below-the-parser:
          files: ["**/internal/mlir/**/*.go", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/ir
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/dialects/
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/pdll/
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/engine/
        # Patterns are checked without the engine.
        front-end:
          files: ["**/internal/pdll/**/*.go", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/engine/
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
