/* Every routine of the BLAS, LAPACK and ScaLAPACK, by name alone: each prefix goes with each stem.
 * A row of rows.h or named.inc takes precedence. Inquiries such as dlamch, ilaenv, numroc and pdelget
 * are left out, since timing one would take longer than it does. */

BLAS("s d c z",
    "axpy copy gbmv gemm gemv rotg scal swap symm syr2k syrk tbmv tbsv tpmv tpsv trmm trmv trsm "
    "trsv")
BLAS("s d", "asum dot ger nrm2 rot rotm rotmg sbmv spmv spr spr2 symv syr syr2")
BLAS("c z", "dotc dotu gerc geru hbmv hemm hemv her her2 her2k herk hpmv hpr hpr2")
BLAS("cs zd", "rot scal")
BLAS("sc dz", "asum nrm2")
BLAS("ds sds", "dot")
BLAS("is id ic iz", "amax amin")

/* Common extensions. */
BLAS("s d c z", "axpby gemmt gemmtr geadd omatcopy imatcopy gemm_batch gemm_batch_strided trsm_batch")
BLAS("c z", "gemm3m")

LAPACK("s d c z",
    "bbcsd bdsqr gbbrd gbcon gbequ gbequb gbrfs gbsv gbsvx gbtf2 gbtrf gbtrs gebak gebal gebd2 "
    "gebrd gecon geequ geequb gees geesx geev geevx gegs gegv gehd2 gehrd gejsv gelq gelq2 gelqf "
    "gelqt gelqt3 gels gelsd gelss gelst gelsx gelsy gemlq gemlqt gemqr gemqrt geql2 geqlf geqp3 "
    "geqpf geqr geqr2 geqr2p geqrf geqrfp geqrt geqrt2 geqrt3 gerfs gerq2 gerqf gesc2 gesdd gesv "
    "gesvd gesvdq gesvdx gesvj gesvx getc2 getf2 getrf getrf2 getri getrs getsls getsqrhrt ggbak "
    "ggbal gges gges3 ggesx ggev ggev3 ggevx ggglm gghd3 gghrd gglse ggqrf ggrqf ggsvd ggsvd3 "
    "ggsvp ggsvp3 gsvj0 gsvj1 gtcon gtrfs gtsv gtsvx gttrf gttrs gtts2 hgeqz hsein hseqr labrd "
    "lacn2 lacon lacpy ladiv laed0 laed7 laed8 laein laev2 lags2 lagtm lahqr lahr2 lahrd laic1 "
    "lals0 lalsa lalsd lamswlq lamtsqr langb lange langt lanhs lansb lansp lansy lantb lantp "
    "lantr lapll lapmr lapmt laqgb laqge laqp2 laqps laqr0 laqr1 laqr2 laqr3 laqr4 laqr5 laqsb "
    "laqsp laqsy laqz0 laqz1 laqz2 laqz3 lar1v lar2v larf larfb larfb_gett larfg larfgp larft "
    "larfx larfy largv larnv larrv lartg lartv larz larzb larzt lascl laset lasr lassq laswlq "
    "laswp lasyf lasyf_aa lasyf_rk lasyf_rook latbs latdf latps latrd latrs latrs3 latrz latsqr "
    "latzm lauu2 lauum pbcon pbequ pbrfs pbstf pbsv pbsvx pbtf2 pbtrf pbtrs pftrf pftri pftrs "
    "pocon poequ poequb porfs posv posvx potf2 potrf potrf2 potri potrs ppcon ppequ pprfs ppsv "
    "ppsvx pptrf pptri pptrs pstf2 pstrf ptcon pteqr ptrfs ptsv ptsvx pttrf pttrs ptts2 spcon "
    "sprfs spsv spsvx sptrf sptri sptrs stedc stegr stein stemr steqr sycon sycon_3 sycon_rook "
    "syconv syconvf syconvf_rook syequb syrfs sysv sysv_aa sysv_aa_2stage sysv_rk sysv_rook sysvx "
    "syswapr sytf2 sytf2_rk sytf2_rook sytrf sytrf_aa sytrf_aa_2stage sytrf_rk sytrf_rook sytri "
    "sytri2 sytri2x sytri_3 sytri_3x sytri_rook sytrs sytrs2 sytrs_3 sytrs_aa sytrs_aa_2stage "
    "sytrs_rook tbcon tbrfs tbtrs tfsm tftri tfttp tfttr tgevc tgex2 tgexc tgsen tgsja tgsna "
    "tgsy2 tgsyl tpcon tplqt tplqt2 tpmlqt tpmqrt tpqrt tpqrt2 tprfb tprfs tptri tptrs tpttf "
    "tpttr trcon trevc trevc3 trexc trrfs trsen trsna trsyl trsyl3 trti2 trtri trtrs trttf trttp "
    "tzrqf tzrzf")
LAPACK("s d",
    "bdsdc bdsvdx disna ladiv1 ladiv2 lae2 laebz laed1 laed2 laed3 laed4 laed5 laed6 laed9 laeda "
    "laexc lag2 lagtf lagts lagv2 laln2 lamrg laneg lansf lanst lanv2 laorhr_col_getrfnp "
    "laorhr_col_getrfnp2 lapy2 lapy3 laqtr laqz4 larmm larra larrb larrc larrd larre larrf larrj "
    "larrk larrr lartgp lartgs laruv las2 lasd0 lasd1 lasd2 lasd3 lasd4 lasd5 lasd6 lasd7 lasd8 "
    "lasda lasdq lasdt lasq1 lasq2 lasq3 lasq4 lasq5 lasq6 lasrt lasv2 lasy2 opgtr opmtr orbdb "
    "orbdb1 orbdb2 orbdb3 orbdb4 orbdb5 orbdb6 orcsd orcsd2by1 org2l org2r orgbr orghr orgl2 "
    "orglq orgql orgqr orgr2 orgrq orgtr orgtsqr orgtsqr_row orhr_col orm22 orm2l orm2r ormbr "
    "ormhr orml2 ormlq ormql ormqr ormr2 ormr3 ormrq ormrz ormtr rscl sb2st_kernels "
    "sbev sbev_2stage sbevd sbevd_2stage sbevx sbevx_2stage sbgst sbgv sbgvd sbgvx sbtrd sfrk "
    "spev spevd spevx spgst spgv spgvd spgvx sptrd stebz sterf stev stevd stevr stevx syev "
    "syev_2stage syevd syevd_2stage syevr syevr_2stage syevx syevx_2stage sygs2 sygst sygv "
    "sygv_2stage sygvd sygvx sytd2 sytrd sytrd_2stage sytrd_sb2st sytrd_sy2sb")
LAPACK("c z",
    "hb2st_kernels hbev hbev_2stage hbevd hbevd_2stage hbevx hbevx_2stage hbgst hbgv hbgvd hbgvx "
    "hbtrd hecon hecon_3 hecon_rook heequb heev heev_2stage heevd heevd_2stage heevr heevr_2stage "
    "heevx heevx_2stage hegs2 hegst hegv hegv_2stage hegvd hegvx herfs hesv hesv_aa "
    "hesv_aa_2stage hesv_rk hesv_rook hesvx heswapr hetd2 hetf2 hetf2_rk hetf2_rook hetrd "
    "hetrd_2stage hetrd_hb2st hetrd_he2hb hetrf hetrf_aa hetrf_aa_2stage hetrf_rk hetrf_rook "
    "hetri hetri2 hetri2x hetri_3 hetri_3x hetri_rook hetrs hetrs2 hetrs_3 hetrs_aa "
    "hetrs_aa_2stage hetrs_rook hfrk hpcon hpev hpevd hpevx hpgst hpgv hpgvd hpgvx hprfs hpsv "
    "hpsvx hptrd hptrf hptri hptrs lacgv lacp2 lacrm lacrt laesy lahef lahef_aa lahef_rk "
    "lahef_rook lanhb lanhe lanhf lanhp lanht laqhb laqhe laqhp larcm launhr_col_getrfnp "
    "launhr_col_getrfnp2 rot spmv spr symv syr unbdb unbdb1 unbdb2 unbdb3 unbdb4 unbdb5 unbdb6 "
    "uncsd uncsd2by1 ung2l ung2r ungbr unghr ungl2 unglq ungql ungqr ungr2 ungrq ungtr ungtsqr "
    "ungtsqr_row unhr_col unm22 unm2l unm2r unmbr unmhr unml2 unmlq unmql unmqr unmr2 unmr3 unmrq "
    "unmrz unmtr upgtr upmtr")
LAPACK("z", "cgesv cposv drscl lag2c lat2c")
LAPACK("d", "lag2s lat2s sgesv sposv zsum1")
LAPACK("s", "csum1 lag2d")
LAPACK("c", "lag2z srscl")
LAPACK("ic iz", "max1")
/* Since LAPACK 3.12. */
LAPACK("s d c z", "gedmd gedmdq geqp3rk laqp2rk laqp3rk larf1f larf1l")
LAPACK("c z", "rscl")

SCALAPACK("ps pd pc pz",
    "agemv amax atrmv axpy col2row copy dbsv dbtrf dbtrs dbtrsv dtsv dttrf dttrs dttrsv gbsv "
    "gbtrf gbtrs geadd gebd2 gebrd gecon geequ gehd2 gehrd gelq2 gelqf gels gemm gemr2d gemr2do "
    "gemv geql2 geqlf geqpf geqr2 geqrf gerfs gerq2 gerqf gesv gesvd gesvx getf2 getrf getri "
    "getrs ggqrf ggrqf labrd lacon laconsb lacp2 lacp3 lacpy laevswp lahqr lahrd lamr1d lange "
    "lanhs lansy lantr lapiv laprnt lapv2 laqge laqsy laread larf larfb larfg larft larz larzb "
    "larzt lascl lase2 laset lasmsub lassq laswp latra latrd latrs latrz lauu2 lauum lawil "
    "lawrite matadd pbsv pbtrf pbtrs pbtrsv pocon poequ porfs posv posvx potf2 potrf potri potrs "
    "ptsv pttrf pttrs pttrsv rot row2col scal stein swap symm syr2k syrk tradd trcon treecomb "
    "trmm trmr2d trmr2do trmv trsm trsv trti2 trtri trtrs tzrzf")
SCALAPACK("ps pd",
    "asum asymv dot gebal ger hseqr laebz laecv laed0 laed1 laed2 laed3 laedz lamve lapdct laqr0 "
    "laqr1 laqr2 laqr3 laqr4 laqr5 lared1d lared2d lasrt nrm2 org2l org2r orgl2 orglq orgql orgqr "
    "orgr2 orgrq orm2l orm2r ormbr ormhr orml2 ormlq ormql ormqr ormr2 ormr3 ormrq ormrz ormtr "
    "rscl stebz stedc syev syevd syevr syevx sygs2 sygst sygvx symv syngst syntrd syr syr2 sytd2 "
    "sytrd syttrd tran trord trsen")
SCALAPACK("pc pz",
    "ahemv dotc dotu gerc geru heev heevd heevr heevx hegs2 hegst hegvx hemm hemv hengst hentrd "
    "her her2 her2k herk hetd2 hetrd hettrd lacgv lanhe larfc larzc lattrs max1 tranc tranu trevc "
    "ung2l ung2r ungl2 unglq ungql ungqr ungr2 ungrq unm2l unm2r unmbr unmhr unml2 unmlq unmql "
    "unmqr unmr2 unmr3 unmrq unmrz unmtr")
SCALAPACK("pc", "srscl sscal")
SCALAPACK("ps", "casum cnrm2 csum1")
SCALAPACK("pd", "zasum znrm2 zsum1")
SCALAPACK("pz", "drscl dscal")
SCALAPACK("pi", "gemr2d trmr2d")

/* FFTW's distributed transforms. */
FFTW_MPI("fftw_mpi_plan_",
    "dft dft_1d dft_2d dft_3d many_dft dft_r2c dft_r2c_2d dft_r2c_3d many_dft_r2c dft_c2r "
    "dft_c2r_2d dft_c2r_3d many_dft_c2r r2r r2r_2d r2r_3d many_r2r transpose many_transpose")
FFTW_MPI("fftw_mpi_execute_", "dft dft_r2c dft_c2r r2r")
