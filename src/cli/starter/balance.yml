# Fails when a change breaks an `expect`, and shows what a pull request moves.
# Set the repository variable YESAND_GIT to the git address that you install yesand from:
# Settings > Secrets and variables > Actions > Variables.
name: Balance
on: [push, pull_request]
permissions:
  contents: read
env:
  SCENARIOS: "scenarios"
  YESAND_GIT: ${{ vars.YESAND_GIT }}
jobs:
  balance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/cache@v5
        with:
          path: ~/.yesand
          key: yesand-${{ runner.os }}
      - name: Install yesand
        run: |
          rustup update stable
          cargo +stable install --locked --root ~/.yesand --git "${YESAND_GIT:?set this repository variable}"
          echo ~/.yesand/bin >> "$GITHUB_PATH"
      - name: Show what moved
        if: github.event_name == 'pull_request'
        run: |
          git worktree add "$RUNNER_TEMP/base" "origin/$GITHUB_BASE_REF"
          if [ -e "$RUNNER_TEMP/base/$SCENARIOS" ]; then
            yesand diff "$RUNNER_TEMP/base/$SCENARIOS" "$SCENARIOS" --format md >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          fi
      - name: Check the balance
        run: yesand check "$SCENARIOS" --format github
