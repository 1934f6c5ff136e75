review_version: 2
number: 1
pack: ticket-routing
pack_digest: SHA256
manifest_digest: SHA256
reviewer: Validation
date: '2027-01-07'
decision: return
conditions: []
findings:
- number: 1
  text: Explain
  due: '2027-02-01'
  severity: high
closes: []
attachments: []
snapshot_sha256: SHA256
criteria:
  routing.correct:
    statistic: rate
    criterion:
      at_least: 85%
      set_on: '2026-10-30'
item_ids:
  evals:
  - routing
  figures:
  - arena-hard
  evals.routing:
  - correct
