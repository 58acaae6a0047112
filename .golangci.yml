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
        # Imports run one way: each stage may use only the ones before it. See docs/architecture.md.
        diag:
          list-mode: lax
          files: ["${base-path}/diag/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/
            - pkg: github.com/mlirrewrite/mlir-rewrite/ir
            - pkg: github.com/mlirrewrite/mlir-rewrite/dialect
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        shared:
          list-mode: lax
          files: ["${base-path}/internal/**", "!${base-path}/internal/literal/**", "!${base-path}/internal/*test/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/ir
            - pkg: github.com/mlirrewrite/mlir-rewrite/dialect
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        literal:
          list-mode: lax
          files: ["${base-path}/internal/literal/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        ir:
          list-mode: lax
          files: ["${base-path}/ir/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/dialect
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        dialect:
          list-mode: lax
          files: ["${base-path}/dialect/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        parser:
          list-mode: lax
          files: ["${base-path}/parser/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        printer:
          list-mode: lax
          files: ["${base-path}/printer/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/pdl
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        pdl:
          list-mode: lax
          files: ["${base-path}/pdl/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/patterns
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        patterns:
          list-mode: lax
          files: ["${base-path}/patterns/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/bytecode
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
        bytecode:
          list-mode: lax
          files: ["${base-path}/bytecode/**", "!$test"]
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/rewrite
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
