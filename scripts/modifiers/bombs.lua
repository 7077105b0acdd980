local FUSE_SECONDS, REST_SECONDS, BLAST_SECONDS, REWARD = 12, 5, 10, 300

---The tile with the bomb, by id, which follows it through gravity and shuffles.
---@type integer?
local carrier
local countdown = 1

---Only on a tile that can go at this moment, so that every bomb can be defused.
---@param game Game
local function light(game)
  local moves = game:legal_moves()
  local tile = #moves > 0 and game:tile(moves[game:random(1, #moves)][game:random(1, 2)])
  if tile and not tile.badge then
    carrier, countdown = tile.id, FUSE_SECONDS
  else
    countdown = REST_SECONDS
  end
end

---@type Modifier
return {
  modifier = "bombs",
  api = 3,
  game = "link",
  name = { en = "Bombs", zh = "炸弹" },
  description = {
    en = "Match a bomb before it counts down for 300 points. A blast costs 10 seconds.",
    zh = "倒计时结束前消掉炸弹得 300 分；爆炸则损失 10 秒。",
  },

  on_second = function(game)
    countdown = countdown - 1
    if not carrier and countdown <= 0 then light(game) end
    local tile = carrier and game:find(carrier)
    if tile and countdown > 0 then
      game:set_badge(tile, "bomb " .. countdown)
    elseif tile then
      carrier, countdown = nil, REST_SECONDS
      game:set_badge(tile, nil)
      game:add_time(-BLAST_SECONDS)
      game:message({ en = "Boom!", zh = "轰！" })
    end
  end,

  on_settle = function(game)
    if carrier and not game:find(carrier) then
      carrier, countdown = nil, REST_SECONDS
      game:add_score(REWARD)
      game:message({ en = "Defused! +" .. REWARD, zh = "拆弹成功！+" .. REWARD })
    end
  end,
}
