export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** The command as it is, or on a virtual screen where there is no other. */
export function onDisplay(command) {
  return hasDisplay
    ? command
    : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command]
}
