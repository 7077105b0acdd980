-- A perk is a text and what taking it does. `run` holds whatever lasts for the rest of the game.

---@class Run
---@field seconds_a_pair number
---@field points_a_turn integer
---@field multiplier integer
---@field lives integer

---@alias Perk { text: Text, take: fun(game: Game, run: Run) }

---@type Perk[]
return {
  {
    text = { en = "Lamp oil: 45 more seconds", zh = "灯油：加 45 秒" },
    take = function(game) game:add_time(45) end,
  },
  {
    text = { en = "Steady breath: each pair adds half a second more", zh = "调息：每消一对多加半秒" },
    take = function(_, run) run.seconds_a_pair = run.seconds_a_pair + 0.5 end,
  },
  {
    text = { en = "Pickaxes: two more, each clears a whole kind", zh = "镐头：再得两把，每把清掉一种牌" },
    take = function(game) game:add_uses("pickaxe", 2) end,
  },
  {
    text = { en = "Old map: three hints", zh = "旧地图：三次提示" },
    take = function(game) game:add_allowance("hints", 3) end,
  },
  {
    text = { en = "Rope: two more ways out of a dead end", zh = "绳索：多两次摆脱死局的机会" },
    take = function(_, run) run.lives = run.lives + 2 end,
  },
  {
    text = { en = "Winding ways: 50 points for each turn in a link", zh = "曲径：连线每个弯加 50 分" },
    take = function(_, run) run.points_a_turn = run.points_a_turn + 50 end,
  },
  {
    text = { en = "Cursed gold: pairs pay 100 more, but lose 20 seconds", zh = "诅咒黄金：每对多得 100 分，但减 20 秒" },
    take = function(game, run)
      run.multiplier = run.multiplier + 1
      game:add_time(-20)
    end,
  },
}
