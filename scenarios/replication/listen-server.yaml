name: The host of a listen server has no lag, predicts nothing and is never rejected
include: [../kits/ward.yaml]

players:
  host: {abilities: [Ward], host: true}
  guest: {abilities: [Ward]}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: server, apply: Silence, to: host}
  - {at: 100ms, by: server, apply: Silence, to: guest}
  - {at: 150ms, by: host, tap: Ward, every: 1.35s, times: 2}
  - {at: 150ms, by: guest, tap: Ward}

expect:
  - {view: guest, ability: Ward, sequence: [activated, rejected, cancelled]}
  - {view: host, ability: Ward, sequence: [refused, activated, ended]}
  - {view: host, attribute: Focus, notified: [55]}
  - {view: host, cue: Cue.Chime, sequence: [executed]}
  - {view: guest, actor: host, cue: Cue.Chime, sequence: [executed]}
  - {view: guest, actor: host, montage: Gesture, sequence: [started, completed]}
