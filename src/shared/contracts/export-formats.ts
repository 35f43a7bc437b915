export const exportFormats = ['csv', 'json', 'markdown', 'html', 'transcript'] as const
