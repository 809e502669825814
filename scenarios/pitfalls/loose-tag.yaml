name: A loose tag outlives a rejection, and blocks the ability for good
effects:
  Stun: {duration: 200ms, grants_tags: [Status.Stunned]}
abilities:
  Cast:
    blocked_by: [Status.Stunned, Status.Casting]
    script: |
      add_loose_tag("Status.Casting")
      await(delay(0.5))
      remove_loose_tag("Status.Casting")
players:
  p1: {abilities: [Cast]}
network: {rtt: 100ms}
script:
  - {at: 80ms, by: server, apply: Stun, to: p1}
  - {at: 100ms, by: p1, tap: Cast}
  - {at: 1s, by: p1, tap: Cast}

expect:
  - {finding: loose-tag, view: p1, count: 1}
  - {view: p1, ability: Cast, sequence: [activated, rejected, cancelled, refused]}
