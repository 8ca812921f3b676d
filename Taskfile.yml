version: "3"

# Run it through ./task, which gets Go and Task first.
run: once

vars:
  BIN: "{{.ROOT_DIR}}/.tools/bin"
  GENERATED: frontend/dist frontend/src/wire.ts ui/*_templ.go

tasks:
  default:
    cmd: "{{.TASK_EXE}} --list"
    silent: true

  demo:
    desc: Build koi and run it on a simulated board
    deps: [build]
    interactive: true
    cmd: exec ./koi demo {{.CLI_ARGS}}

  build:
    desc: Install what koi needs and build ./koi
    deps: [packages]
    cmd: go build -o koi ./cmd/koi

  test:
    desc: Run every check and test
    cmds:
      - task: packages
      - task: compile
      - task: fresh
      - task: lint
      - task: test:go
      - task: test:page

  test:go:
    desc: Test the Go code, with the race detector and a count of OpenCV's matrices
    deps: [packages]
    # One package at a time, since the tests that play in real time should not be starved.
    cmd: go test -race -tags matprofile -p 1 -timeout 15m ./... {{.CLI_ARGS}}

  test:page:
    desc: Test the page, alone and in Chromium against ./koi
    dir: frontend
    cmds:
      - task: build
      - task: node
      - ../.ci/get-packages chromium
      - npm test
      - KOI_BIN="{{.ROOT_DIR}}/koi" npm run e2e

  lint:
    desc: Run go vet, golangci-lint, Biome and tsc
    cmds:
      - task: packages
      - task: node
      - task: linter
      - go vet ./...
      - '"{{.BIN}}/golangci-lint" run'
      - cd frontend && npm run lint && npm run typecheck

  generate:
    desc: Rewrite the committed files that are generated (templ, wire.ts, frontend/dist)
    cmds:
      - task: node
      - task: tool
        vars: { NAME: templ, MODULE: github.com/a-h/templ, VERSION: v0.3.1118 }
      - '"{{.BIN}}/templ" generate -path ui'
      - go generate ./ui/internal/wire
      - cd frontend && npm run build

  fresh:
    desc: Fail if a generated file is stale
    vars:
      BEFORE:
        sh: find {{.GENERATED}} -type f | sort | xargs sha256sum | sha256sum
    cmds:
      - task: generate
      - silent: true
        cmd: |
          if [ "$(find {{.GENERATED}} -type f | sort | xargs sha256sum | sha256sum)" != "{{.BEFORE}}" ]; then
            echo "Generated files were stale. They have been rewritten: commit them." >&2
            exit 1
          fi

  eval:
    desc: Measure the tracker on real footage and simulated play (see docs/accuracy.md)
    deps: [packages]
    cmd: go run ./internal/eval/report {{.CLI_ARGS}}

  model:
    desc: "Train models/squares.onnx: ./task model -- SQUARES.tar.gz (see models/README.md)"
    deps: [packages]
    cmds:
      - go run ./models/renders > .tools/renders.tar
      - python3 models/train.py {{.CLI_ARGS}} .tools/renders.tar

  # OpenCV's bindings compile on one core, so the slow builds run side by side.
  compile:
    internal: true
    deps: [build, compile:race, linter]

  compile:race:
    internal: true
    cmd: go build -race -tags matprofile ./...

  linter:
    internal: true
    cmd:
      task: tool
      vars: { NAME: golangci-lint, MODULE: github.com/golangci/golangci-lint/v2, VERSION: v2.15.0 }

  packages:
    internal: true
    silent: true
    cmds:
      - .ci/get-packages g++ pkg-config libopencv-dev libx264-dev ffmpeg stockfish
      - if grep -qs "Raspberry Pi" /proc/device-tree/model; then .ci/get-packages rpicam-apps; fi

  node:
    internal: true
    dir: frontend
    status:
      - cmp -s package-lock.json node_modules/.installed
    cmds:
      - command -v npm >/dev/null || ../.ci/get-packages nodejs npm
      - npm ci --no-audit --no-fund
      - cp package-lock.json node_modules/.installed

  # Tools are built apart from go.mod, to which they would add hundreds of lines.
  tool:
    internal: true
    run: when_changed
    status:
      - go version -m "{{.BIN}}/{{.NAME}}" | grep -q "{{.MODULE}}.{{.VERSION}}"
    cmd: CGO_ENABLED=0 GOBIN="{{.BIN}}" go install {{.MODULE}}/cmd/{{.NAME}}@{{.VERSION}}
