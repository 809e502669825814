name: Each swing of a combo hits each actor in its arc once
include: [kit:melee]
arena:
  boxes: [{from: [-50, -110], to: [50, -90]}]
players:
  p1: {class: Fighter}
npcs:
  ahead: {position: [150, 0]}
  aside: {position: [100, 100]}
  behind: {position: [-150, 0]}
  walled: {position: [0, -160]}
  distant: {position: [300, 0]}
network: {rtt: 300ms}

script:
  - {at: 100ms, by: p1, tap: Slash, every: 400ms, times: 3}

expect:
  - {view: server, actor: p1, montage: Slashes, sections: [Right, Left, Spin]}
  - {view: p1, montage: Slashes, event: hit, target: ahead, count: 3}
  - {view: server, actor: ahead, attribute: Health, sequence: [100, 90, 80, 55]}
  - {view: server, actor: aside, attribute: Health, is: 55}
  - {view: server, actor: behind, attribute: Health, sequence: [100, 75]}
  - {view: server, actor: walled, attribute: Health, is: 100}
  - {view: server, actor: distant, attribute: Health, is: 100}
