name: Eight bots fight it out on a bad network
include: [kit:shooter]
arena:
  size: [40m, 40m]
  boxes:
    - {from: [-2m, -2m], to: [2m, 2m]}
    - {from: [-12m, 6m], to: [-6m, 7m]}
    - {from: [6m, -7m], to: [12m, -6m]}
  spawns: [[-15m, -15m], [0, -15m], [15m, -15m], [15m, 0], [15m, 15m], [0, 15m], [-15m, 15m], [-15m, 0]]

players:
  bot:
    count: 8
    class: Soldier
    bot:
      strafe: true
      chase: 8m
      shoot: [FireRifle, FirePistol, FireShotgun]
      use: {Reload: 6%, Dash: 5%, Sprint: 10%, ThrowGrenade: 3%, DrawPistol: 1%, DrawRifle: 2%, DrawShotgun: 2%}
network: bad
duration: 15s

expect:
  - {view: server, actor: bot, attribute: RifleMagazine, min: 0, max: 30}
  - {view: server, actor: bot, cue: Cue.Muzzle, event: executed}
