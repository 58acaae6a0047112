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
        # The IR and its syntax know nothing of patterns, nor of the public packages above them.
        below-the-parser:
          files:
            - "**/internal/{affine,apfloat,ods,store,syntax,builtin,constraint,format,render,verify,tablegen}/*.go"
            - "!$test"
          deny:
            - pkg: github.com/mlirrewrite/mlir-rewrite/ir
            - pkg: github.com/mlirrewrite/mlir-rewrite/parser
            - pkg: github.com/mlirrewrite/mlir-rewrite/printer
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/pattern
            - pkg: github.com/mlirrewrite/mlir-rewrite/internal/dialects/
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
