import { defineCollection } from 'astro:content';
import { glob } from 'astro/loaders';
import { z } from 'astro/zod';

export const collections = {
  legal: defineCollection({
    loader: glob({ pattern: '*/*.md', base: '../content/legal' }),
    schema: z.object({ title: z.string() }),
  }),
};
