name: A delay in the script gives 20 shots in 10s at the same round trip
# Reported as issue 100 of tranek/GASDocumentation.
abilities:
  Fire: {script: await(delay(0.5)), retry_while_held: true}
players:
  p1: {abilities: [Fire]}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: p1, press: Fire}
duration: 10s

expect:
  - {finding: cooldown-lag, count: 0}
  - {view: server, ability: Fire, event: activated, count: 20}
