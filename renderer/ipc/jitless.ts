import { z } from 'zod';

// The content security policy forbids eval. A page imports this first, before any schema is made.
z.config({ jitless: true });
