name: A player who logs out sees no tags, and gets those that still hold back at the login
effects:
  Blessing: {duration: infinite, grants_tags: [Status.Blessed]}
players: {p1: {}}
npcs: {priest: {effects: [Blessing]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: server, add_tag: Mark.Hunted, to: priest, replicated: true}
  - {at: 500ms, by: p1, go: offline}
  - {at: 700ms, by: server, remove_tag: Mark.Hunted, from: priest, replicated: true}
  - {at: 1s, by: p1, go: online}
expect:
  - {view: p1, actor: priest, tag: Status.Blessed, sequence: [false, true, false, true]}
  - {view: p1, actor: priest, tag: Mark.Hunted, at: 400ms, is: true}
  - {view: p1, actor: priest, tag: Mark.Hunted, at: 500ms, is: false}
  - {view: p1, actor: priest, tag: Mark.Hunted, is: false}
