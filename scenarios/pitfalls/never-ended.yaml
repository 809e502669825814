name: An ability that ends only when its montage is interrupted stays active
montages: {Wave: {length: 500ms}}
abilities:
  Wave:
    script: on(montage("Wave"), function(how) if how == "interrupted" then end_ability() end end)
players: {p1: {abilities: [Wave]}}
network: {rtt: 100ms}
script: [{at: 0ms, every: 1s, times: 2, by: p1, tap: Wave}]
expect:
  - {finding: never-ended}
  - {view: p1, ability: Wave, event: refused, count: 1}
