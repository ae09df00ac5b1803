/* FFTW's and cuFFT's entry points. A row names the arguments as far as the last that
 * preload/interfaces/fft.c reads. FFTW's legacy Fortran routines take the plan before them. */

#define FFTW_PLANS(id, kind, last) \
    FFTW(plan, id, plan_##kind##_1d, "n0 in out " last) \
    FFTW(plan, id, plan_##kind##_2d, "n0 n1 in out " last) \
    FFTW(plan, id, plan_##kind##_3d, "n0 n1 n2 in out " last) \
    FFTW(plan, id, plan_##kind, "rank sizes in out " last) \
    FFTW(plan, id, plan_many_##kind, "rank sizes batch in inembed istride idist out onembed ostride " \
        "odist " last) \
    GURU_PLANS(id, kind, "in out " last) \
    FFTW(execute, id, execute_##kind, "plan")
#define SPLIT_PLANS(id, kind, arrays) \
    GURU_PLANS(id, split_##kind, arrays " flags") FFTW(execute, id, execute_split_##kind, "plan")
#define GURU_PLANS(id, kind, last) \
    FFT(plan, id, fftw_plan_guru_##kind, "rank dims loop_rank loops " last) \
    FFT(plan, id, fftw_plan_guru64_##kind, "rank dims loop_rank loops " last) \
    FFT(plan, id, dfftw_plan_guru_##kind, "plan rank dims is os loop_rank loops is os " last)

FFTW_PLANS(FFT, dft, "sign flags")
FFTW_PLANS(RFFT, dft_r2c, "flags")
FFTW_PLANS(IRFFT, dft_c2r, "flags")
FFTW_PLANS(UNRATED, r2r, "")
SPLIT_PLANS(FFT, dft, "in ii out io")
SPLIT_PLANS(RFFT, dft_r2c, "in out io")
SPLIT_PLANS(IRFFT, dft_c2r, "in ii out")
FFTW(execute, UNRATED, execute, "plan")
FFTW(destroy, UNRATED, destroy_plan, "plan")

#define MANY "rank sizes inembed istride idist onembed ostride odist type batch"
#define CUFFT_PLANS(name, words) \
    FFT(plan, UNRATED, cufftPlan##name, "new_plan " words) \
    FFT(plan, UNRATED, cufftMakePlan##name, "plan " words)

CUFFT_PLANS(1d, "n0 type batch")
CUFFT_PLANS(2d, "n0 n1 type")
CUFFT_PLANS(3d, "n0 n1 n2 type")
CUFFT_PLANS(Many, MANY)
FFT(plan, UNRATED, cufftMakePlanMany64, "plan " MANY)
FFT(plan, UNRATED, cufftXtMakePlanMany, "plan rank sizes inembed istride idist input_type onembed "
    "ostride odist output_type batch")
FFT(execute, UNRATED, cufftExecC2C, "plan in out")
FFT(execute, UNRATED, cufftExecZ2Z, "plan in out")
FFT(execute, UNRATED, cufftExecR2C, "plan")
FFT(execute, UNRATED, cufftExecD2Z, "plan")
FFT(execute, UNRATED, cufftExecC2R, "plan")
FFT(execute, UNRATED, cufftExecZ2D, "plan")
FFT(execute, UNRATED, cufftXtExec, "plan in out")
FFT(stream, UNRATED, cufftSetStream, "plan stream")
FFT(destroy, UNRATED, cufftDestroy, "plan")
