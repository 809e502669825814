name: On another client, a snap forward fires the notifies that it skips, and a snap back repeats them

montages:
  March: {length: 3s, notifies: [{at: 800ms, event: Event.Left}, {at: 1.2s, event: Event.Right}]}
  Drum:
    length: 900ms
    replicate: section
    sections: {One: 0ms, Two: 300ms, Three: 600ms}
    notifies: [{at: 0ms, event: Event.Beat}, {at: 300ms, event: Event.Beat}, {at: 900ms, event: Event.Beat}]
abilities:
  Hurry:
    script: |
      local marching = montage("March")
      await(delay(0.6))
      set_play_rate(3)
      await(marching)
  Dawdle:
    script: |
      local marching = montage("March")
      await(delay(0.6))
      set_play_rate(0.25)
      await(marching)
  Play: {montage: Drum}
players: {watcher: {}}
npcs:
  hasty: {abilities: [Hurry], update_rate: 2}
  slow: {abilities: [Dawdle], update_rate: 2}
  drummer: {abilities: [Play]}
network: {rtt: 200ms}
duration: 2s

script:
  - {at: 0s, by: hasty, tap: Hurry}
  - {at: 0s, by: slow, tap: Dawdle}
  - {at: 0s, by: drummer, tap: Play}

expect:
  # The update of 1s finds the watcher at position 1s. It says about 1.75s for one, and 0.7s for the other.
  - {view: watcher, actor: hasty, tag: Event.Left, event: sent, between: [900ms, 900ms]}
  - {view: watcher, actor: hasty, tag: Event.Right, event: sent, between: [1.1s, 1.1s]}
  - {view: watcher, actor: hasty, tag: Event.Right, event: sent, count: 1}
  - {view: watcher, actor: slow, tag: Event.Left, event: sent, count: 2}
  - {view: server, actor: slow, tag: Event.Left, event: sent, count: 1}
  - {view: watcher, actor: drummer, tag: Event.Beat, event: sent, count: 3}
