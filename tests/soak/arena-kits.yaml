name: A soldier and a fighter use the arena's kits at random
include: [kit:shooter, kit:melee]
players:
  soldier:
    class: Soldier
    position: [0, 0]
    bot:
      think_every: 150ms
      use: {FireRifle: 40%, FirePistol: 40%, FireShotgun: 40%, Reload: 15%, Dash: 5%, Sprint: 10%,
            ThrowGrenade: 5%, DrawPistol: 4%, DrawRifle: 4%, DrawShotgun: 4%}
  fighter:
    class: Fighter
    position: [1.5m, 0]
    bot:
      think_every: 150ms
      use: {Jab: 20%, Cross: 40%, Uppercut: 40%, Slash: 20%, ChargedSmash: 10%, Dash: 5%, Sprint: 10%}
script:
  - {at: 700ms, by: server, apply: Stun, to: soldier, duration: 200ms}
duration: 2s
