name: Walking is predicted, a wall stops it, and other clients follow a little later
arena:
  boxes: [{from: [500, -200], to: [600, 200]}]
players:
  walker: {}
  watcher: {position: [0, 1000]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: walker, move: [1, 0]}
  - {at: 1s, by: walker, move: stop}
  - {at: 1.5s, by: walker, walk_to: [0, -300]}

expect:
  - {view: walker, position: x, at: 500ms, is: 300, within: 0.1}
  # The server is half a round trip behind. The watcher is a whole one behind, and 100ms more.
  - {view: server, actor: walker, position: x, at: 500ms, is: 240, within: 0.1}
  - {view: watcher, actor: walker, position: x, at: 500ms, is: 120, within: 0.1}
  - {view: walker, position: x, max: 465}   # The wall, less the body's radius.
  - {view: walker, position: x, at: 1.4s, is: 465}
  - {view: watcher, actor: walker, position: y, is: -300, within: 0.1}
  - {view: walker, correction: count, is: 0}
