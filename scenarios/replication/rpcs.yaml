name: Each kind of RPC runs where Unreal would run it

rpcs:
  Ask: {to: server, script: 'rpc("Answer", value + 1) rpc("Shout")'}
  Answer: {to: owner, script: 'set_property("Heard", value)'}
  Shout: {to: all}
  Murmur: {to: all, reliable: false}
properties:
  Heard: {replicate: none}
players:
  p1: {cull_distance: 50m, position: [0, 0]}
  near: {position: [5m, 0]}
  far: {position: [80m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, rpc: Ask, value: 6}
  - {at: 300ms, by: near, rpc: Ask, for: p1}
  - {at: 600ms, by: near, rpc: Shout}
  - {at: 901ms, by: server, rpc: Murmur, for: p1, every: 1ms, times: 3}

expect:
  - {view: server, actor: p1, rpc: Ask, sequence: [executed]}
  - {view: p1, property: Heard, sequence: [0, 7]}
  - {view: server, actor: p1, property: Heard, is: 0}
  - {view: near, actor: p1, rpc: Answer, sequence: []}
  - {view: near, actor: p1, rpc: Shout, sequence: [executed]}
  - {view: far, actor: p1, rpc: Shout, sequence: []}
  # A client cannot call the server on another's actor, and its multicast stays with it.
  - {view: near, actor: p1, rpc: Ask, sequence: [dropped]}
  - {view: near, rpc: Shout, sequence: [executed]}
  - {view: server, actor: near, rpc: Shout, sequence: []}
  # One update takes two calls of an unreliable multicast.
  - {view: server, actor: p1, rpc: Murmur, event: executed, count: 3}
  - {view: near, actor: p1, rpc: Murmur, event: executed, count: 2}
  - {finding: dropped-call, view: near, count: 1}
  - {finding: dropped-call, view: server, count: 1}
