name: Planproof
description: Audits the plans that a pull request changes, and verifies the pull request against its plan.
branding:
  icon: check-square
  color: green

inputs:
  plans:
    description: Globs of the files that are plans, one a line, in any letter case. A line that starts with ! leaves files out.
    default: |
      **/{plan,plans,tasks}.md
      **/*[-_.]plan.{md,yaml,yml,json}
      **/plan[-_]*.md
      **/plan.{yaml,yml,json}
      **/plans/**/*.md
      !**/{readme,changelog,review-findings,plan-review-log}.md
      !**/*.{audit,audit-input}.md
      !**/{archive,node_modules}/**
  plan:
    description: A plan that the pull request must build in full. Without it, only the ticked steps of changed plans must be built.
    default: ''
  base:
    description: The commit or branch that the work is merged into. By default the base of the pull request.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The mildest decision of an audit that fails the job, revise or reject. With never, gaps do not fail it either.
    default: revise

outputs:
  sarif:
    description: The path of a SARIF file with all findings and gaps.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Build Planproof
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    # Inputs travel in the environment, so that no shell reads them.
    - name: Check the plans
      id: check
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/cli.js" github-action
      env:
        INPUT_PLANS: ${{ inputs.plans }}
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
