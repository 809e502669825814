name: A lag switch cannot hold a guard up
# With --fixes none the guard lasts until the switch is let go.
rules: {fixes: [wait-timeouts], wait_limit: 1s}
abilities:
  Parry:
    owns_tags: [Status.Guarded]
    script: |
      await(delay(0.3))
      await(net_sync())
players:
  p1: {abilities: [Parry]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Parry}
  - {at: 200ms, by: p1, outage: up, for: 4s}
duration: 6s
expect:
  - {view: server, tag: Status.Guarded, at: 1.4s, is: true}
  - {view: server, tag: Status.Guarded, at: 1.5s, is: false}
  - {view: server, ability: Parry, sequence: [activated, cancelled]}
