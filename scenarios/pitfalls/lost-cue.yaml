name: A cue that only the server plays, in the owner's window, is lost to the owner
abilities:
  Cheer:
    script: if is_server() then cue("Cue.Fanfare") end
players:
  p1: {abilities: [Cheer]}
  p2: {}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Cheer}

expect:
  - {finding: lost-cue, view: p1, count: 1}
  - {view: p1, cue: Cue.Fanfare, sequence: []}
  - {view: p2, actor: p1, cue: Cue.Fanfare, sequence: [executed]}
