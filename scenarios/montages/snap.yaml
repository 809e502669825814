name: A client that is more than 0.1 s off the server's position snaps to it

montages:
  Wave: {length: 3s}
abilities:
  Steady: {montage: Wave}
  Hurried:
    script: |
      local waving = montage("Wave")
      await(delay(0.6))
      set_play_rate(2)
      await(waving)
players: {watcher: {}}
npcs:
  # Between two of their updates, the watcher can only go on at the rate that it last heard.
  calm: {abilities: [Steady], update_rate: 2}
  hasty: {abilities: [Hurried], update_rate: 2}
network: {rtt: 100ms}
duration: 3.5s

script:
  - {at: 0s, by: calm, tap: Steady}
  - {at: 0s, by: hasty, tap: Hurried}

expect:
  - {view: watcher, actor: calm, montage: Wave, event: snapped, count: 0}
  - {view: watcher, actor: hasty, montage: Wave, event: snapped, count: 1}
