export const exportFormats = ['csv', 'json', 'markdown', 'html'] as const
