version: 2
project_name: gainfield
dist: .dist/archives

before:
  hooks:
    - mkdir -p .dist/completions
    - sh -c 'go run . completion bash > .dist/completions/gainfield.bash'
    - sh -c 'go run . completion zsh > .dist/completions/_gainfield'
    - sh -c 'go run . completion fish > .dist/completions/gainfield.fish'
    - sh -c 'go run . completion powershell > .dist/completions/gainfield.ps1'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X gainfield/tui/cli.release=v{{ .Version }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/**/*.md
      - docs/*.md
      - docs/*.png
      - docs/*.gif
      - docs/oja/*
      - { src: .dist/completions/*, dst: completions, strip_parent: true }

checksum:
  name_template: checksums.txt

# A snapshot needs no tag and no remote.
snapshot:
  version_template: "{{ .Env.VERSION }}"

# It only makes the archives. Putting them anywhere is left to a person.
release:
  disable: true
changelog:
  disable: true
