name: Soldiers who all fight. The benchmarks set how many, and where they start
include: [kit:shooter]
players:
  bot:
    count: 10
    class: Soldier
    bot: {strafe: true, chase: 8m, shoot: [FireRifle], use: {Reload: 6%, Dash: 5%}}
network: {rtt: 100ms, loss: 2%}
duration: 10s
