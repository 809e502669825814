name: An ability that ends on each output of its montage can be used again
montages: {Wave: {length: 500ms}}
abilities:
  Wave:
    script: on(montage("Wave"), function(how) end_ability() end)
players: {p1: {abilities: [Wave]}}
network: {rtt: 100ms}
script: [{at: 0ms, every: 1s, times: 2, by: p1, tap: Wave}]
expect:
  - {view: server, ability: Wave, event: ended, count: 2}
