-- Lets several modules share a level's hooks.
local hooks = {}

---Has `hook` run after whatever the level already does at `name`.
---@param level Level
---@param name "on_start"|"on_second"|"on_match"|"on_settle"|"on_button"|"on_stuck"|"on_win"
---@param hook fun(game: Game, event: any)
function hooks.add(level, name, hook)
  local earlier = level[name]
  level[name] = earlier and function(game, event)
    earlier(game, event)
    hook(game, event)
  end or hook
end

---Has `hook` run before whatever the level already does when a button is pressed.
---@param level Level
---@param hook fun(game: Game, press: Press)
function hooks.first_on_button(level, hook)
  local later = level.on_button
  level.on_button = hook
  if later then hooks.add(level, "on_button", later) end
end

---Has `hook` run whenever tiles may have left the board: after a match, and after an item.
---@param level Level
---@param hook fun(game: Game)
function hooks.after_removal(level, hook)
  hooks.add(level, "on_match", hook)
  hooks.add(level, "on_button", hook)
end

return hooks
