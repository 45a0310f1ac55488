version: "2"
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, nilerr, revive, testifylint, unconvert, unparam, usetesting]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    warn-unused: true
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
