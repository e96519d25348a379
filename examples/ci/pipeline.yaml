# Checks out a project, then builds, tests and scans it at once. The jobs share files through a workspace, and their
# pods meet the `restricted` Pod Security level as they are.
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: ci}
spec:
  inputs:
    version: {type: string, description: The version to build.}
  workspace: {size: 100Mi}
  retry: {attempts: 1}  # a failed test is not tried again
  jobDefaults:
    container:
      image: busybox:1.37
      command: [sh, -eu]
      workingDir: /workspace
      resources: {requests: {cpu: 10m, memory: 16Mi}}
  steps:
    # This writes a tiny project, so that the example needs no network. For your own, give the job
    # `container: {image: alpine/git}` and the script `git clone --depth 1 --branch "$VERSION" URL src`.
    - name: checkout
      job:
        vars: {VERSION: state.version}
        script: |
          mkdir -p src
          echo "$VERSION" > src/VERSION
          echo 'echo "Hello, $1"' > src/greet.sh

    - name: build
      needs: [checkout]
      resultKey: checksum
      job:
        output: Text
        script: |
          tar -cf greet.tar src
          sha256sum greet.tar

    - name: test
      needs: [checkout]
      job:
        script: |
          test "$(sh src/greet.sh world)" = "Hello, world"
          grep -E '^[0-9]+\.[0-9]+\.[0-9]+$' src/VERSION || { echo "the version must look like 1.2.3"; exit 1; }

    - name: scan
      needs: [checkout]
      job:
        script: |
          if grep -rl 'PRIVATE KEY' src; then echo "these files hold a private key"; exit 1; fi

    # The workspace goes when the run completes, so this is the place to upload what was built.
    - name: publish
      needs: [build, test, scan]
      resultKey: published
      job:
        output: Text
        vars: {CHECKSUM: state.checksum}
        script: |
          echo "$CHECKSUM" | sha256sum -c > /dev/null
          echo "greet $(cat src/VERSION)"
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: ci-1}
spec:
  templateName: ci
  input: {version: 1.4.0}
