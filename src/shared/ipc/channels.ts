export const channels = {
  request: 'notarius:request',
  grant: 'notarius:grant',
  event: 'notarius:event',
} as const
