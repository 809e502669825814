name: Three fighters bring down the boss
include: [kit:melee]
arena:
  size: [30m, 30m]
  spawns: [[-8m, -3m], [-8m, 0], [-8m, 3m]]
players:
  hero:
    count: 3
    class: Fighter
    team: heroes
    bot: {chase: 150, shoot: Slash, reach: 250, use: {ChargedSmash: 10%}}
npcs:
  ogre: {class: Boss, position: [5m, 0]}
network: {rtt: 100ms}
duration: 15s

expect:
  - {view: hero, avatar: ogre, sequence: [died]}
  - {view: hero1, actor: ogre, effect: Rage, sequence: [0, 1]}
  - {view: server, actor: ogre, montage: Slam, event: hit}
