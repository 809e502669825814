name: An owned tag goes with the rejection
effects:
  Stun: {duration: 200ms, grants_tags: [Status.Stunned]}
abilities:
  Cast:
    blocked_by: [Status.Stunned, Status.Casting]
    owns_tags: [Status.Casting]
    script: |
      await(delay(0.5))
players:
  p1: {abilities: [Cast]}
network: {rtt: 100ms}
script:
  - {at: 80ms, by: server, apply: Stun, to: p1}
  - {at: 100ms, by: p1, tap: Cast}
  - {at: 1s, by: p1, tap: Cast}

expect:
  - {finding: loose-tag, count: 0}
  - {view: p1, ability: Cast, sequence: [activated, rejected, cancelled, activated, ended]}
