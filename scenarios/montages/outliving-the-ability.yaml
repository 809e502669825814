name: A montage can outlive its ability's end, but not a cancel or a rejection

montages:
  Recoil: {length: 1s, notifies: [{at: 800ms, event: Event.Eject}]}
abilities:
  Fire:
    script: |
      montage("Recoil", {stop_on_end = false})
      await(delay(0.1))
  Hold: {script: 'await(montage("Recoil", {stop_on_end = false}))'}
players:
  p1: {abilities: [Fire, Hold]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0s, by: p1, tap: Fire}
  - {at: 2s, by: p1, tap: Hold}
  - {at: 2.3s, by: p1, cancel: Hold}
  - {at: 3s, by: server, reject: next, for: p1}
  - {at: 3s, by: p1, tap: Fire}

expect:
  - {view: p1, ability: Fire, event: ended, between: [100ms, 100ms]}
  - {view: p1, montage: Recoil, event: completed, between: [1s, 1s]}
  - {view: p1, montage: Recoil, event: interrupted, between: [2.3s, 2.3s]}
  # The ability ended at 3.1s, before its verdict came.
  - {view: p1, montage: Recoil, event: interrupted, between: [3.2s, 3.2s]}
  - {view: p1, tag: Event.Eject, event: sent, count: 1}
  - {view: p2, actor: p1, montage: Recoil, sequence: [started, completed, started, interrupted]}
