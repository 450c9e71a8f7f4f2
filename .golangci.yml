version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - predeclared
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    exhaustive:
      # A new kind of constraint must not pass for an old one.
      only-types: ['/encode\.kind$', '/normal\.Shape$']
      check: [switch, mapliteral]
      default-signifies-exhaustive: false
    gocognit:
      min-complexity: 30
    errcheck:
      # These write to memory or keep their first error for Flush, which is checked.
      exclude-functions:
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString
        - fmt.Fprint(*bufio.Writer)
        - fmt.Fprintf(*bufio.Writer)
        - fmt.Fprintln(*bufio.Writer)
  exclusions:
    rules:
      # avo is made to be dot-imported, so that the generator reads like assembly.
      - path: /gen/
        text: dot-imports
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
