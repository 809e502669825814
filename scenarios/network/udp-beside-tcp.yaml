name: A lost packet costs UDP one cue, and holds up everything behind it over TCP
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [Shoot]}
  over_udp: {}
  over_tcp: {network: {protocol: tcp}}
network: {rtt: 200ms}
faults:
  - {drop: cue, to: over_udp}
  - {drop: cue, to: over_tcp}

script:
  - {at: 0ms, by: sheriff, tap: Shoot, every: 100ms, times: 2}

expect:
  - {view: over_udp, actor: sheriff, cue: Cue.Bang, event: executed, count: 1}
  - {view: over_udp, actor: sheriff, attribute: Rounds, at: 300ms, is: 4}
  - {view: over_tcp, actor: sheriff, cue: Cue.Bang, event: executed, count: 2}
  - {view: over_tcp, actor: sheriff, attribute: Rounds, at: 550ms, is: 6}
  - {view: over_tcp, actor: sheriff, attribute: Rounds, at: 600ms, is: 4}
