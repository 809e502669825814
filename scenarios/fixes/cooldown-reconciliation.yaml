name: A cooldown of 500ms gives 20 shots in 10s at any ping
# With --fixes none it gives 15, since each cooldown ends only on the server's word.
rules: {fixes: [cooldown-reconciliation]}
effects:
  Recoil: {duration: 500ms, grants_tags: [Cooldown.Fire]}
abilities:
  Fire: {cooldown: Recoil, retry_while_held: true}
players:
  p1: {abilities: [Fire]}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: p1, press: Fire}
  - {at: 9990ms, by: p1, release: Fire}
duration: 11s
expect:
  - {view: server, ability: Fire, event: committed, count: {min: 19, max: 20}}
  - {finding: cooldown-lag, count: 0}
