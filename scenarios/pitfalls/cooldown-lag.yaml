name: A cooldown of 500ms gives 15 shots in 10s at a round trip of 200ms
# Reported as issue 100 of tranek/GASDocumentation.
effects:
  Recoil: {duration: 500ms, grants_tags: [Cooldown.Fire]}
abilities:
  Fire: {cooldown: Recoil, retry_while_held: true}
players:
  p1: {abilities: [Fire]}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: p1, press: Fire}
duration: 10s

expect:
  - {finding: cooldown-lag, view: p1, count: 14}
  - {view: server, ability: Fire, event: activated, count: 15}
