// A context's threads. They start with the first job, and sleep between jobs.
#include "ir/context.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Report {
  size_t task, serial;
  DunDiagnostic *diagnostic;
} Report;

typedef struct Job {
  bool (*task)(void *data, size_t index);
  void *data;
  size_t count, stride;
  atomic_size_t next, first_failure;
  DUN_VECTOR(Report) reports;
} Job;

typedef struct Pool {
  pthread_mutex_t lock;
  pthread_cond_t work, idle;
  DUN_VECTOR(pthread_t) threads;
  unsigned cores;
  Job *job;
  unsigned places, busy; // how many more threads may join the job, and how many are in it
  bool closing;
} Pool;

typedef struct Worker {
  DunCapture capture;
  Pool *pool;
  size_t task;
} Worker;

static void keep_report(DunCapture *capture, DunDiagnostic *diagnostic) {
  Worker *worker = (Worker *)capture;
  // The task may drop its source before the report is emitted.
  diagnostic->loc = dun_loc_resolve(diagnostic->context, diagnostic->loc);
  pthread_mutex_lock(&worker->pool->lock);
  Job *job = worker->pool->job;
  DUN_PUSH(&job->reports, (Report){worker->task, job->reports.count, diagnostic});
  pthread_mutex_unlock(&worker->pool->lock);
}

static void note_failure(Job *job, size_t task) {
  size_t known = job->first_failure;
  while (task < known)
    if (atomic_compare_exchange_weak(&job->first_failure, &known, task))
      return;
}

static size_t claim_tasks(Job *job) { return atomic_fetch_add(&job->next, job->stride); }

// Every task before the first failure runs, whichever thread meets a failure first.
static void work_on(Pool *pool, Job *job, size_t first) {
  Worker worker = {{keep_report}, pool, first};
  DunCapture *outer = dun_thread.capture;
  dun_thread.capture = &worker.capture;
  dun_thread.in_task = true;
  for (; worker.task < job->first_failure; worker.task = claim_tasks(job))
    for (size_t end = worker.task + job->stride; worker.task < DUN_MIN(end, job->first_failure);
         worker.task++)
      if (!job->task(job->data, worker.task))
        note_failure(job, worker.task);
  dun_thread.in_task = false;
  dun_thread.capture = outer;
}

static void *serve(void *data) {
  Pool *pool = data;
  pthread_mutex_lock(&pool->lock);
  while (!pool->closing) {
    if (!pool->places) {
      pthread_cond_wait(&pool->work, &pool->lock);
      continue;
    }
    Job *job = pool->job;
    pool->busy++;
    pool->places--;
    pthread_mutex_unlock(&pool->lock);
    work_on(pool, job, claim_tasks(job));
    pthread_mutex_lock(&pool->lock);
    pool->places = 0;
    if (--pool->busy == 0)
      pthread_cond_signal(&pool->idle);
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

static unsigned count_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (unsigned)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

static void *create_pool(DunContext *context) {
  Pool *pool = dun_context_allocate(context, sizeof *pool);
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->work, NULL);
  pthread_cond_init(&pool->idle, NULL);
  pool->cores = count_cores();
  return pool;
}

static void destroy_pool(void *data) {
  Pool *pool = data;
  pthread_mutex_lock(&pool->lock);
  pool->closing = true;
  pthread_cond_broadcast(&pool->work);
  pthread_mutex_unlock(&pool->lock);
  for (size_t i = 0; i < pool->threads.count; i++)
    pthread_join(pool->threads.items[i], NULL);
  dun_free(pool->threads.items);
  pthread_cond_destroy(&pool->idle);
  pthread_cond_destroy(&pool->work);
  pthread_mutex_destroy(&pool->lock);
}

static Pool *pool_of(DunContext *context) {
  static const char key;
  return dun_context_extension(context, &key, create_pool, destroy_pool);
}

unsigned dun_parallel_width(DunContext *context) {
  if (dun_thread.in_task)
    return 1;
  return context->options.threads ? context->options.threads : pool_of(context)->cores;
}

// False if the pool is busy with a job from another of the host's threads.
static bool run_job(Pool *pool, Job *job, unsigned helpers) {
  pthread_mutex_lock(&pool->lock);
  if (pool->job) {
    pthread_mutex_unlock(&pool->lock);
    return false;
  }
  size_t first = claim_tasks(job);
  pool->job = job;
  pool->places = helpers;
  for (pthread_t thread; pool->threads.count < helpers && dun_start_thread(&thread, serve, pool);)
    DUN_PUSH(&pool->threads, thread);
  pthread_cond_broadcast(&pool->work);
  pthread_mutex_unlock(&pool->lock);

  work_on(pool, job, first);

  pthread_mutex_lock(&pool->lock);
  pool->places = 0;
  while (pool->busy)
    pthread_cond_wait(&pool->idle, &pool->lock);
  pool->job = NULL;
  pthread_mutex_unlock(&pool->lock);
  return true;
}

static int compare_reports(const void *left, const void *right) {
  const Report *a = left, *b = right;
  if (a->task != b->task)
    return a->task < b->task ? -1 : 1;
  return a->serial < b->serial ? -1 : 1;
}

static void emit_reports(Job *job) {
  if (job->reports.count)
    qsort(job->reports.items, job->reports.count, sizeof(Report), compare_reports);
  for (size_t i = 0; i < job->reports.count; i++)
    if (job->reports.items[i].task <= job->first_failure)
      dun_emit(job->reports.items[i].diagnostic);
    else
      dun_diagnostic_free(job->reports.items[i].diagnostic);
  dun_free(job->reports.items);
}

bool dun_parallel(DunContext *context, size_t count, bool (*task)(void *data, size_t index),
                  void *data) {
  size_t width = count > 1 ? DUN_MIN(dun_parallel_width(context), count) : 1;
  Job job = {task, data, count, .stride = 1 + count / (256 * width), .first_failure = count};
  if (width > 1 && run_job(pool_of(context), &job, (unsigned)width - 1)) {
    emit_reports(&job);
    return job.first_failure == count;
  }
  for (size_t i = 0; i < count; i++)
    if (!task(data, i))
      return false;
  return true;
}
