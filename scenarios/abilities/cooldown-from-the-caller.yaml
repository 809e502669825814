name: A boost shortens a cooldown from 10s to 8s, and the owner can use it on the dot
# With --fixes none the press at 9100ms is refused, since the server's word comes at 9200ms.
rules: {fixes: [cooldown-reconciliation]}
effects:
  Wait: {duration: {set_by_caller: Data.Cooldown}, grants_tags: [Cooldown.Fireball]}
  Boost: {duration: 5s, grants_tags: [Status.Boost]}
abilities:
  Fireball:
    cooldown: Wait
    script: |
      commit({set_by_caller = {["Data.Cooldown"] = has_tag("Status.Boost") and 8 or 10}})
players: {p1: {abilities: [Fireball], effects: [Boost]}}
network: {rtt: 200ms}

script:
  - {at: 1s, by: p1, tap: Fireball}
  - {at: 8900ms, by: p1, tap: Fireball}
  - {at: 9100ms, by: p1, tap: Fireball}
duration: 20s

expect:
  - {view: p1, ability: Fireball, sequence: [activated, ended, refused, activated, ended]}
  - {view: server, ability: Fireball, event: committed, count: 2}
  - {view: p1, tag: Cooldown.Fireball, at: 19s, is: true}
  - {view: p1, tag: Cooldown.Fireball, at: 19150ms, is: false}
  - {finding: cooldown-lag, count: 0}
