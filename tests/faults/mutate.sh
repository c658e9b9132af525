#!/usr/bin/env bash
# Shows that the fault suite can fail: breaks the ledger in two ways, in a copy of the project, and expects red.
set -euo pipefail
cd "$(dirname "$0")/../.."

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/mutants}
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z | xargs -0 cp --parents -t "$copy"
cd "$copy"

writer=crates/store/src/ledger/writer.rs
cp "$writer" sound.rs

expect_red() {
  local mutation=$1 edit=$2 test=$3
  sed "$edit" sound.rs >"$writer"
  if cmp -s sound.rs "$writer"; then
    echo "$mutation: the edit no longer applies" >&2
    exit 1
  fi
  cargo test --quiet --test faults --no-run 2>build.log || { cat build.log >&2 && exit 1; }
  if cargo test --quiet --test faults "$test" >test.log 2>&1; then
    echo "$mutation: $test still passes" >&2
    exit 1
  fi
  echo "$mutation: $test fails, as it should: $(grep -m1 -A1 'panicked at' test.log | tail -n 1 | cut -c1-100)"
}

expect_red "lock removed" \
  's/Head::lock(&mut tx, place).await?/(Head::read(\&mut tx, place).await?, crate::places::get(\&mut tx, place).await?.settings)/' \
  three_servers_agree
expect_red "answer sent before the commit" \
  's/\(tx.commit_keeping_caches().await\)?;/tokio::spawn(async { tokio::time::sleep(Duration::from_millis(5)).await; \1 });/' \
  kill_nine_under_load
