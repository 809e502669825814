name: A lasting cue that only the client predicted ends at a rejection, but not at a catch-up

effects:
  Pending: {duration: 30s, cues: [Cue.Pending]}
abilities:
  Ward: {script: 'if is_local() then apply("Pending") end'}
players:
  accepted: {abilities: [Ward]}
  rejected: {abilities: [Ward]}
  rejected_late: {abilities: [Ward], update_rate: 4}
network: {rtt: 100ms}
faults:
  - {hold: verdict, to: rejected_late, until: 1s}

script:
  - {at: 0ms, by: server, reject: next, for: rejected}
  - {at: 0ms, by: server, reject: next, for: rejected_late}
  - {at: 100ms, by: rejected_late, tap: Ward}
  - {at: 100ms, by: accepted, tap: Ward}
  - {at: 100ms, by: rejected, tap: Ward}

expect:
  - {view: accepted, effect: Pending, sequence: [0, 1, 0]}
  - {view: accepted, cue: Cue.Pending, sequence: [added]}
  - {finding: stuck-cue, view: accepted}
  - {view: rejected, cue: Cue.Pending, sequence: [added, removed]}
  - {view: rejected_late, effect: Pending, at: 500ms, is: 0}
  - {view: rejected_late, cue: Cue.Pending, event: removed, between: [1s, 1s]}
