name: A lasting cue that only the client predicted ends at a rejection, but not at a catch-up

effects:
  Pending: {duration: 30s, cues: [Cue.Pending]}
abilities:
  Ward: {script: 'if is_local() then apply("Pending") end'}
players:
  accepted: {abilities: [Ward]}
  rejected: {abilities: [Ward]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, reject: next, for: rejected}
  - {at: 100ms, by: accepted, tap: Ward}
  - {at: 100ms, by: rejected, tap: Ward}

expect:
  - {view: accepted, effect: Pending, sequence: [0, 1, 0]}
  - {view: accepted, cue: Cue.Pending, sequence: [added]}
  - {finding: stuck-cue, view: accepted}
  - {view: rejected, cue: Cue.Pending, sequence: [added, removed]}
