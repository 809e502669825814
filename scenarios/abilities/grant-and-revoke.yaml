name: Only the server grants and revokes, and a passive tries just once

effects:
  Dead: {duration: 500ms, grants_tags: [Status.Dead]}
abilities:
  Regenerate:
    policy: server-only
    activate_on_grant: true
    blocked_by: [Status.Dead]
    script: await(delay(60))
  Glow: {activate_on_grant: true, script: await(delay(60))}
  Learn: {script: if is_server() then grant("Glow") end}
players:
  p1: {abilities: [Learn], effects: [Dead]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Learn}
  - {at: 500ms, by: server, grant: Regenerate, to: p1}   # Dead runs out later in this frame
  - {at: 1s, by: server, revoke: Glow, from: p1}

expect:
  - {view: p1, ability: Glow, event: granted, between: [200ms, 200ms], count: 1}
  - {view: p1, ability: Glow, sequence: [granted, activated, cancelled, revoked]}
  - {view: server, ability: Regenerate, sequence: [refused]}
  - {view: server, ability: Regenerate, event: refused, because: Status.Dead}
