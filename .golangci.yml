version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      locale: UK
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      exclude-functions:
        - (*os.File).Close # every file that is written checks its Close by hand
    # Imports point one way: tui → presets, views → sim.
    depguard:
      rules:
        sim:
          files: ["**/sim/**"]
          deny:
            - { pkg: gainfield/tui, desc: sim knows no screen }
            - { pkg: gainfield/views, desc: sim knows no screen }
            - { pkg: gainfield/presets, desc: sim knows no preset }
            - { pkg: charm.land, desc: nothing under sim imports a terminal library }
            - { pkg: github.com/charmbracelet, desc: nothing under sim imports a terminal library }
        views:
          files: ["**/views/**"]
          list-mode: lax
          allow: [gainfield/sim/figure, gainfield/views]
          deny:
            - { pkg: gainfield, desc: "of gainfield, views imports only sim/figure" }
        presets:
          files: ["**/presets/**", "!$test"]
          deny:
            - { pkg: gainfield/tui, desc: presets know no screen }
            - { pkg: gainfield/views, desc: presets know no screen }
        papers:
          files: ["**/*.go", "!**/presets/**", "!**/tui/experiment/**", "!**/sim/zipser/**", "!**/sim/imax/**", "!**/sim/hyperbf/**", "!**/sim/own/**"]
          deny:
            - { pkg: gainfield/sim/zipser, desc: only presets imports a paper's package }
            - { pkg: gainfield/sim/imax, desc: only presets imports a paper's package }
            - { pkg: gainfield/sim/hyperbf, desc: only presets and tui/experiment import a paper's package }
        screens:
          files: ["**/tui/**"]
          deny:
            - { pkg: gainfield/sim/backprop, desc: screens know no model }
            - { pkg: gainfield/sim/vec, desc: screens know no model }
  exclusions:
    rules:
      # avo is written to be dot-imported, so that kernels read as assembly.
      - path: gen/
        text: dot.imports

formatters:
  enable:
    - gofumpt
    - goimports
  settings:
    gofumpt:
      module-path: gainfield
    goimports:
      local-prefixes: [gainfield]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
